"""The parts of the set-up column. A control only ever makes a new Spec."""
