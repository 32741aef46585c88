// Package verify runs verifications on a live cluster for the command line and
// the quiz, and draws their progress and results.
package verify

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader/live"
)

// Subject is one thing to verify: a variant or a scenario.
type Subject struct {
	// Name is an exercise's ID, or a scenario's path.
	Name     string
	Variant  *exercises.Variant
	Scenario *engine.Scenario
	// Answers holds a learner's, in standard form, by question ID. A design is tried with them.
	Answers map[string]string
	// earlier is set if an interrupted run has verified it already.
	earlier *savedResult
	// estimate is set by Estimate, and alternatives by Sample.
	estimate     live.Estimate
	alternatives []Subject
}

// Outcome is a subject that has been verified.
type Outcome struct {
	Subject
	live.Result
	// Took leaves out the time before the first step, in which it waited for its share of the cluster.
	Took time.Duration
}

func (s Subject) title() string {
	if s.Variant == nil {
		return s.Name
	}
	return fmt.Sprintf("%s, seed %d", s.Name, s.Variant.Seed)
}

func (s Subject) is(kind exercises.Kind) bool { return s.Variant != nil && s.Variant.Kind == kind }

func (s Subject) verify(ctx context.Context, cluster *live.Cluster, watch func(live.Progress)) (live.Result, error) {
	if s.Variant == nil {
		return cluster.VerifyScenario(ctx, s.Scenario, watch)
	}
	return cluster.Verify(ctx, s.Variant, s.Answers, watch)
}

// Run verifies subjects, so many at once, and calls finished for one at a time.
// It returns the outcomes in the subjects' order: after an error, those that it has.
func Run(ctx context.Context, cluster *live.Cluster, subjects []Subject, atOnce int, board *Board, finished func(Outcome)) (outcomes []Outcome, _ error) {
	slots := make([]*Outcome, len(subjects))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, subject := range subjects {
		if subject.earlier != nil {
			slots[i] = &Outcome{subject, subject.earlier.result(), subject.earlier.took()}
			finished(*slots[i])
		}
	}
	board.begin(subjects)
	for _, i := range order(subjects) {
		subject := subjects[i]
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			row := board.add(subject)
			watch := func(progress live.Progress) { board.update(row, progress) }
			result, err := subject.verify(ctx, cluster, watch)
			for next, found := subject.replacement(result); found && err == nil; next, found = subject.replacement(result) {
				subject = next
				board.rename(row, subject.Name)
				result, err = subject.verify(ctx, cluster, watch)
			}
			board.remove(row, err == nil && !subject.is(exercises.Concept), func() {
				if err == nil {
					slots[i] = &Outcome{subject, result, time.Since(row.began)}
					finished(*slots[i])
				}
			})
			return err
		})
	}
	err := group.Wait()
	for _, outcome := range slots {
		if outcome != nil {
			outcomes = append(outcomes, *outcome)
		}
	}
	return outcomes, err
}

// Tally counts outcomes. Matched includes Unsteered. Skipped includes Unfinished, but not Concepts.
type Tally struct{ Matched, Unsteered, Mismatched, Skipped, Unfinished, Concepts int }

// Count returns the tally of some outcomes.
func Count(outcomes []Outcome) (t Tally) {
	for _, outcome := range outcomes {
		switch {
		case outcome.Status == live.Match:
			if t.Matched++; len(outcome.Steered) == 0 {
				t.Unsteered++
			}
		case outcome.Status == live.Mismatch:
			t.Mismatched++
		case outcome.is(exercises.Concept):
			t.Concepts++
		case outcome.Unfinished:
			t.Unfinished++
			fallthrough
		default:
			t.Skipped++
		}
	}
	return t
}
