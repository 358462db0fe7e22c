"""Both studies' tables and their future work, measured on the product's own code. Nothing that serves imports this."""
