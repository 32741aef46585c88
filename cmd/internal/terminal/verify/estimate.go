package verify

import (
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader/live"
)

// Estimate gives each exercise its estimate, which decides the sample, the order of a run and the time left.
func Estimate(subjects []Subject, of func(*exercises.Variant) (live.Estimate, error)) (err error) {
	for i := range subjects {
		if subjects[i].estimate, err = of(subjects[i].Variant); err != nil {
			return err
		}
	}
	return nil
}

// aloneFactor is about how many exercises a cluster completes in the time that one exercise has it to itself.
const aloneFactor = 4

// weight is a subject's share of a run's time. Subjects that have no estimate count alike.
func (s Subject) weight() int {
	if s.estimate.Alone {
		return aloneFactor * s.estimate.Effort
	}
	return max(s.estimate.Effort, 1)
}

// order returns the indexes of the subjects that are still to be played. Those that need the
// cluster to themselves come last, since each would take the place of another while it waited.
func order(subjects []Subject) (indexes []int) {
	for _, alone := range []bool{false, true} {
		for i, subject := range subjects {
			if subject.earlier == nil && subject.estimate.Alone == alone {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}
