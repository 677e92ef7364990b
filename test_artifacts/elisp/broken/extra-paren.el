(setq fill-column 80)

(add-hook 'text-mode-hook
          (lambda ()
            (modify-syntax-entry ?\" ".")
            (auto-fill-mode 1))))

(global-set-key (kbd "C-c )") #'forward-list)
(global-set-key (kbd "C-c n") #'next-error)
