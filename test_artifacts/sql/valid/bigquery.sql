SELECT """a " and a (""", 'it\'s' FROM `project.data.table` # it's done
