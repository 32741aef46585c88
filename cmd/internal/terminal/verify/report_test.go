package verify

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/rolldrill/rolldrill/cmd/internal/terminal/term"
	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader/live"
)

func subjectOf(kind exercises.Kind, answers map[string]string) Subject {
	return Subject{Name: "stuck", Answers: answers, Variant: &exercises.Variant{
		Exercise: &exercises.Exercise{Kind: kind}, Seed: 7,
		Questions: []exercises.Question{{ID: "why", Options: []exercises.Option{{Text: "No room."}, {Text: "No image."}}}},
	}}
}

func TestFull(t *testing.T) {
	t.Setenv("COLUMNS", "60")
	for want, outcome := range map[string]Outcome{
		`
mismatch  stuck, seed 7, in 9s, steered: skipped-wait
                                     you  engine  cluster
  Once nothing moves, how many old   4    3       3
  pods are serving?
  Why? (1: No room.) (2: No image.)  -    1       2        ✗
  A wait was skipped.
`: {subjectOf(exercises.Predict, map[string]string{"old": "4"}), live.Result{
			Status: live.Mismatch, Steered: []string{"skipped-wait"}, Notes: []string{"A wait was skipped."}, Comparisons: []live.Comparison{
				{ID: "old", Text: "Once nothing moves, how many old pods are serving?", Engine: "3", Cluster: "3"},
				{ID: "why", Text: "Why?", Engine: "1", Cluster: "2"},
			},
		}, 9 * time.Second},
		`
match     stuck, seed 7, in 1s, not steered
  With your settings: why No image.
                  engine   cluster
  It must serve.  not met  not met  ✓
`: {subjectOf(exercises.Design, map[string]string{"why": "2"}), live.Result{
			Status: live.Match, Comparisons: []live.Comparison{{ID: "check-1", Text: "It must serve.", Engine: "not met", Cluster: "not met"}},
		}, time.Second},
		`
mismatch  mine.yaml, in 0s, not steered
  Of 3 facts, these are the last step's and any that differ.
                       engine   cluster
  step 1: service/web  2 ready  none     ✗
  step 2: exit code    0        0        ✓
  Kept the namespace ours
`: {Subject{Name: "mine.yaml", Scenario: &engine.Scenario{Steps: make([]string, 2)}}, live.Result{
			Status: live.Mismatch, Kept: []string{"ours"}, Comparisons: []live.Comparison{
				{ID: "exit code", Step: 1, Engine: "0", Cluster: "0"},
				{ID: "service/web", Step: 1, Engine: "2 ready", Cluster: "none"},
				{ID: "exit code", Step: 2, Engine: "0", Cluster: "0"},
			},
		}, 0},
	} {
		if got := "\n" + strings.Join(Full(term.NewScreen(io.Discard), outcome), "\n"); got != want {
			t.Errorf("got%s\nwant%s", got, want)
		}
	}
}

func TestOnlyAMatchCountsAsOne(t *testing.T) {
	predict := subjectOf(exercises.Predict, nil)
	tally := Count([]Outcome{
		{Subject: predict, Result: live.Result{Status: live.Match}},
		{Subject: predict, Result: live.Result{Status: live.Match, Steered: []string{"signals"}}},
		{Subject: predict, Result: live.Result{Status: live.Mismatch}},
		{Subject: predict, Result: live.Result{Status: live.Skipped}},
		{Subject: predict, Result: live.Result{Status: live.Skipped, Unfinished: true}},
		{Subject: subjectOf(exercises.Concept, nil), Result: live.Result{Status: live.Skipped}},
	})
	if got, want := tally.String(), "2 matched (1 of them not steered), 1 mismatched, 2 skipped (1 unfinished), and 1 concept with nothing to run."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPipeGetsALineWhenPodsMove(t *testing.T) {
	run, err := engine.Play(t.Context(), &engine.Scenario{Steps: []string{"kubectl run web --image=web:v1", "kubectl delete pod web"}}, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	var state engine.State
	board := &Board{Screen: term.NewScreen(&out), Log: true}
	row := board.add(Subject{Name: "mine"})
	for i, step := range run.Steps {
		for _, change := range step.Changes {
			state.Apply(change)
			board.update(row, live.Progress{Step: i + 1, Steps: 2, State: &state})
		}
	}
	const want = `  mine  step 1 of 2
  mine  step 1 of 2  web:v1 ○
  mine  step 1 of 2  web:v1 ●
  mine  step 2 of 2  web:v1 ×
  mine  step 2 of 2
`
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}
