"""The versions that stored results record."""

VERSION = "0.2.0"
MODEL_VERSION = 2  # It rises whenever the same settings would give other numbers.
FIRST_RELEASE = "0.1.0"  # Its files name no software, and come from version 1 of the model.
