"""The model: its variables, what a Master and a learner know, and what is measured on them."""
