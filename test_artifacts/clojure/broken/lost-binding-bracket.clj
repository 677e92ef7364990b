(ns text.stats
  (:require [clojure.string :as str]))

(defn summary [text]
  (let [words (str/split text #"[\s(]+")
        opens (filter #{\(} text)
        size (count words)
    (println "counted" size)
    {:words size
     :opens (count opens)}))

(defn blank? [text]
  (zero? (:words (summary text))))
