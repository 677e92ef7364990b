(defun demo-special-p (c)
  (memq c '(?\( ?\[ ?\" ?\; ?\\)))
(defvar demo-key ?\))
