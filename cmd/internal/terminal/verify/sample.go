package verify

import (
	"slices"

	"github.com/rolldrill/rolldrill/grader/live"
)

// Sample returns the exercise of each topic that takes the least effort, and the topics in which none can be played.
func Sample(subjects []Subject) (sample []Subject, uncovered []string) {
	var topics []string
	playable := map[string][]Subject{}
	for _, subject := range subjects {
		topic := subject.Variant.Topic
		if !slices.Contains(topics, topic) {
			topics = append(topics, topic)
		}
		if subject.estimate.Effort > 0 {
			playable[topic] = append(playable[topic], subject)
		}
	}
	for _, topic := range topics {
		slices.SortStableFunc(playable[topic], func(a, b Subject) int { return a.weight() - b.weight() })
		if subject, found := firstOf(playable[topic]); found {
			sample = append(sample, subject)
		} else {
			uncovered = append(uncovered, topic)
		}
	}
	return sample, uncovered
}

func firstOf(candidates []Subject) (first Subject, found bool) {
	if len(candidates) == 0 {
		return first, false
	}
	first = candidates[0]
	first.alternatives = candidates[1:]
	return first, true
}

// replacement returns the next exercise of a sample's topic if this one was
// refused. Some refusals cannot be known until a command makes its request.
func (s Subject) replacement(result live.Result) (next Subject, found bool) {
	if result.Status != live.Skipped || result.Unfinished {
		return next, false
	}
	return firstOf(s.alternatives)
}
