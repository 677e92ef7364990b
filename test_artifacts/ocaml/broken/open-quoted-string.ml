let query = {sql|select 1|}
let one = 1
