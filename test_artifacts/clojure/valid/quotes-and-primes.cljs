(defn step [state]
  (let [state' (update state :n inc')]
    (list state' '(a b) #'step `(x# ~state))))
(def mark '[")"])
