project = "Miniature"
language = "fr"
nitpicky = True
extensions = ["livre"]
