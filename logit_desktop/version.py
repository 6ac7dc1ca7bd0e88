"""What the app and its model files call themselves."""

VERSION = "0.3.0"
MODEL_FORMAT = "logit-desktop-model"
