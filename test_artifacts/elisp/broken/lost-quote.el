(defvar demo-name "demo)
(provide 'demo)
