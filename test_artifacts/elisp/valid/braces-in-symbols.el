(defvar demo-tokens '({ \( a\;b))
(defun demo-find ()
  "Find the next `(' mark.
\(fn)"
  (re-search-forward "\\([^)]" nil t))
