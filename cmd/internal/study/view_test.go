package study_test

import (
	"slices"
	"testing"

	"github.com/rolldrill/rolldrill/cmd/internal/study/bank"
	"github.com/rolldrill/rolldrill/cmd/internal/study/view"
	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A front end may send a problem to a learner whole, so it must hold nothing that the learner may not see.
func TestAProblemGivesNothingAway(t *testing.T) {
	aliases := 0
	for _, e := range must(must(bank.Open()).All()) {
		if e.Alias == nil && e.Kind != exercises.Diagnose {
			continue
		}
		shown := must(view.NewProblem(t.Context(), grader.Pose(must(e.Variant(0))), false))
		if slices.ContainsFunc(shown.Evidence, func(step engine.Step) bool { return step.Changes != nil }) ||
			slices.ContainsFunc(shown.Questions, func(q view.Question) bool { return q.Expected != "" || q.Traps != nil }) {
			t.Errorf("%s holds its objects or its answers", e.ID)
		}
		if e.Alias != nil {
			aliases++
			if shown.ID == e.ID || shown.Title == e.Title {
				t.Errorf("%s is shown as %s: %s", e.ID, shown.ID, shown.Title)
			}
		}
	}
	if aliases == 0 {
		t.Error("no lab has an alias")
	}
}

func TestAVerdictHasTheAnswersThatWereNotGiven(t *testing.T) {
	ctx, p := t.Context(), grader.Pose(must(must(must(bank.Open()).Get(bank.First)).Variant(0)))
	shown := must(view.NewProblem(ctx, p, true))
	v := must(view.NewVerdict(ctx, p, shown, grader.Verdict{}))
	if q := v.Questions[1]; q.Given != "" || q.Correct || q.Expected != "2" || v.Replay == nil || v.Explanation == "" {
		t.Errorf("the verdict is %+v", v)
	}
	if shown.Questions[1].Expected != "" {
		t.Error("the verdict changed the problem")
	}
}
