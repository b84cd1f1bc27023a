"""The price and legality of a unit and of a whole army. `roster/` reads the lists that are judged here."""
