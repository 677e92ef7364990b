;;; demo.el --- count things -*- lexical-binding: t -*-

(defun demo-count-opens ()
  "Count the `(' characters in the buffer."
  (let ((total 0)
        (end (point-max))
    (save-excursion
      (goto-char (point-min))
      (while (< (point) end)
        (when (eq (char-after) ?\()
          (setq total (1+ total)))
        (forward-char 1)))
    total))

(provide 'demo)
