package verify

import (
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rolldrill/rolldrill/cmd/internal/terminal/term"
	"github.com/rolldrill/rolldrill/content"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader/live"
)

func TestAnInterruptedRunContinues(t *testing.T) {
	pack, err := exercises.Load(content.Exercises(), "content", nil)
	if err != nil {
		t.Fatal(err)
	}
	exercise, err := pack.Get("broken-readiness")
	if err != nil {
		t.Fatal(err)
	}
	var subjects []Subject
	for seed := range uint64(2) {
		variant, err := exercise.Variant(seed)
		if err != nil {
			t.Fatal(err)
		}
		subjects = append(subjects, Subject{Name: exercise.ID, Variant: variant})
	}
	path := filepath.Join(t.TempDir(), "cluster", "verify.json")
	result := live.Result{Status: live.Mismatch, Steered: []string{"signals"}, Comparisons: []live.Comparison{{ID: "old", Engine: "3", Cluster: "2"}}}
	first := NewSaved(path, "v2", "kind-a", "v1.34.3")
	for _, outcome := range []Outcome{{subjects[0], result, time.Second}, {subjects[1], live.Result{Status: live.Skipped, Unfinished: true}, 0}} {
		if err := first.Add(outcome); err != nil {
			t.Fatal(err)
		}
	}
	for want, other := range map[string]*Saved{"another version": NewSaved(path, "v3", "kind-a", "v1.34.3"), "was on kind-a": NewSaved(path, "v2", "kind-b", "v1.34.3")} {
		if err := other.Continue(subjects); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	second := NewSaved(path, "v2", "kind-a", "v1.34.3")
	if err := second.Continue(subjects); err != nil || subjects[1].earlier != nil {
		t.Fatalf("got %v, and %v for the unfinished one", err, subjects[1].earlier)
	}
	// There is no cluster, so it cannot have been played again.
	outcomes, err := Run(t.Context(), nil, subjects[:1], 1, &Board{Screen: term.NewScreen(io.Discard)}, func(Outcome) {})
	if err != nil || len(outcomes) != 1 || !reflect.DeepEqual(outcomes[0].Result, result) {
		t.Errorf("got %+v, %v", outcomes, err)
	}
	if second.Finish(true) || second.Continue(subjects) == nil {
		t.Error("a complete run can be continued")
	}
}

func TestTheTimeLeftFollowsThePaceOfThisRun(t *testing.T) {
	for last, want := range map[live.Estimate]string{{Effort: 10}: "2 minutes", {Effort: 90}: "4 minutes", {Effort: 90, Alone: true}: "9 minutes"} {
		subjects := slices.Repeat([]Subject{{estimate: live.Estimate{Effort: 10}}}, 25)
		subjects[24].estimate = last
		for i := range 5 {
			subjects[i].earlier = &savedResult{}
		}
		board := &Board{Screen: term.NewScreen(io.Discard)}
		board.begin(subjects)
		for _, subject := range subjects[5:15] {
			board.remove(board.add(subject), true, func() {})
		}
		if got := board.summary(2 * time.Minute); got != "15 of 25 done, about "+want+" left" {
			t.Errorf("with %+v at the end: got %q, want %s", last, got, want)
		}
	}
}

func TestExercisesThatChangeNodesArePlayedLast(t *testing.T) {
	subjects := []Subject{{estimate: live.Estimate{Alone: true}}, {}, {earlier: &savedResult{}}, {}}
	if got, want := order(subjects), []int{1, 3, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASampleHasTheQuickestExerciseOfEachTopic(t *testing.T) {
	var subjects []Subject
	for _, name := range []string{"a3", "a0", "a2", "b0", "c9"} {
		subjects = append(subjects, Subject{Name: name, Variant: &exercises.Variant{Exercise: &exercises.Exercise{Topic: name[:1]}, Seed: uint64(name[1] - '0')}})
	}
	err := Estimate(subjects, func(v *exercises.Variant) (live.Estimate, error) { return live.Estimate{Effort: int(v.Seed)}, nil })
	sample, uncovered := Sample(subjects)
	if err != nil || len(sample) != 2 || sample[0].Name != "a2" || sample[1].Name != "c9" || !slices.Equal(uncovered, []string{"b"}) {
		t.Fatalf("got %v and %q, %v", sample, uncovered, err)
	}
	refused := live.Result{Status: live.Skipped}
	next, _ := sample[0].replacement(refused)
	if _, more := next.replacement(refused); next.Name != "a3" || more {
		t.Errorf("a refused a2 is replaced by %q; is there one after that: %v", next.Name, more)
	}
	for _, result := range []live.Result{{Status: live.Match}, {Status: live.Mismatch}, {Status: live.Skipped, Unfinished: true}} {
		if _, replaced := sample[0].replacement(result); replaced {
			t.Errorf("%+v would be hidden by another exercise", result)
		}
	}
}
