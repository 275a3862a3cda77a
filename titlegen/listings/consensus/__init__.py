"""`consensus`, the default for listings: a network weighs each word, and a second one chooses among whole titles."""
