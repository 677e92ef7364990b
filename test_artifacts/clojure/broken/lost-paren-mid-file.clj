(ns shop.cart)

(defn total [items]
  (->> items
       (map (fn [{:keys [price qty]}]
              (* price qty)))
       (reduce + 0))

(defn add-item [cart item]
  (update cart :items conj item))

(defn empty-cart []
  {:items []})
