"""The tabs. A page lays out and forwards; it computes nothing."""
