(defvar demo-keys [f1 f2))
(provide 'demo)
