"""The data sets that come with the app, each with its credit and its own set-up."""
