"""What lies beyond a fit's summary. Each part is computed only when it is asked for."""

from logit_desktop.analysis.details.comparison import Comparison, compare
from logit_desktop.analysis.details.figures import comparison_figures, detail_figures
from logit_desktop.analysis.details.likelihood_ratios import model_test
from logit_desktop.analysis.details.whole import Details, detail_tables, details

__all__ = [
    "Comparison",
    "Details",
    "compare",
    "comparison_figures",
    "detail_figures",
    "detail_tables",
    "details",
    "model_test",
]
