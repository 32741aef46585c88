package study_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/rolldrill/rolldrill/cmd/internal/study/bank"
)

func TestReleasedTopicsKeepTheirNumbers(t *testing.T) {
	b, err := bank.Open()
	if err != nil {
		t.Fatal(err)
	}
	for number, id := range []string{
		bank.Basics, "ownership", "limits", "order", "triggers", "readiness", "stuck-rollouts", "history", "mid-rollout", "room",
		"release-patterns", "disruptions", "stateful-and-daemon",
	} {
		if topic, _ := b.Topic(strconv.Itoa(number)); topic.ID != id || b.Number(topic) != number {
			t.Errorf("topic %d is %s, and not %s: add new topics at the end of pack.yaml", number, topic.ID, id)
		}
	}
}

func TestSelectTakesEachExerciseOnceAndSuggestsWhatWasMeant(t *testing.T) {
	b, err := bank.Open()
	if err != nil {
		t.Fatal(err)
	}
	topic, _ := b.Select("stuck-rollouts")
	if both, err := b.Select(bank.First, "Stuck rollouts"); err != nil || len(both) != len(topic) || both[0].ID != bank.First {
		t.Errorf("got %d of %d exercises (%v)", len(both), len(topic), err)
	}
	if _, err := b.Select("broken-ready"); err == nil || !strings.Contains(err.Error(), bank.First) {
		t.Errorf("got %v", err)
	}
}
