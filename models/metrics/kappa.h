// Cohen's kappa: how much more often two readers agree than chance would have them.
#pragma once

#include "models/metrics/confusion_matrix.h"
#include "models/metrics/estimate.h"

namespace clotscan::metrics {

// One reader's classes against the other's; examples with no prediction are left out. Unset if
// there are none, or if both readers gave all of them one class.
//
// The interval is Wilson's for the share of agreements, put on kappa's scale. Unlike the usual
// kappa ± 1.96 SE, it does not shrink to a point when a few readings all agree.
Score cohens_kappa(const ConfusionMatrix& matrix);

}  // namespace clotscan::metrics
