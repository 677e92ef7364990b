(def closers #{\) \] \}})
(defn special? [c]
  (or (= c \") (= c \;) (= c \\) (= c \()))
