package live

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader"
	"github.com/rolldrill/rolldrill/grader/live/internal/kind"
)

// rehearsal is what the engine says of a variant before the cluster is asked.
type rehearsal struct {
	cluster  *Cluster
	variant  *exercises.Variant
	settings map[string]string

	expected grader.Verdict
	// unchecked holds the IDs of the questions and checks that the cluster cannot answer.
	unchecked map[string]bool
	estimate  Estimate
}

// run plays the variant in the engine, and returns the reason if the cluster cannot show it.
func (r *rehearsal) run(ctx context.Context) (reason string, err error) {
	c := r.cluster
	switch {
	case r.variant.Kind == exercises.Concept:
		return "a concept has no scenario to play", nil
	case c.kind.OlderThan(r.variant.Kubernetes):
		return fmt.Sprintf("it needs Kubernetes %s or later, and the cluster runs %s", r.variant.Kubernetes, c.Version()), nil
	}
	var refusal error
	hasTraffic := false
	r.expected, err = r.gradeOn(ctx, func(_ context.Context, scenario *engine.Scenario, run *engine.Run) (*engine.Run, error) {
		if r.estimate.add(run); refusal == nil {
			refusal = c.check(ctx, scenario, run)
		}
		hasTraffic = scenario.Traffic != nil
		return run, nil
	})
	if err != nil {
		return "", err
	}
	if refusal != nil {
		return refusal.Error(), nil //nolint:nilerr // a refusal is a result
	}
	r.unchecked = formulasIn(r.variant, r.expected)
	if hasTraffic && !r.leaveOutCounts(ctx) {
		return "its questions depend on why requests fail, and a real client sees only whether they do", ctx.Err()
	}
	if !r.agrees(r.gradeOn(ctx, c.playSimplified)) {
		return dependsOnMore, ctx.Err()
	}
	return "", nil
}

// add counts a run's steps, the pods that start, and the waits.
func (e *Estimate) add(run *engine.Run) {
	for _, step := range run.Steps {
		e.Effort += 1 + int(min(step.End-step.Start, time.Minute)/(2*time.Second))
		for _, change := range step.Changes {
			if _, isPod := change.New.(*corev1.Pod); isPod && change.Old == nil {
				e.Effort += 2
			}
			e.Alone = e.Alone || kind.ChangesNode(change)
		}
	}
}

func (r *rehearsal) grade(ctx context.Context, play grader.Player) (grader.Verdict, error) {
	problem := grader.PoseOn(play, r.variant)
	if r.variant.Kind == exercises.Design && len(r.settings) > 0 {
		return problem.Grade(ctx, r.settings)
	}
	return problem.Solve(ctx)
}

// gradeOn grades the variant on the runs that play makes. It is given the engine's run of each scenario.
func (r *rehearsal) gradeOn(ctx context.Context, play func(context.Context, *engine.Scenario, *engine.Run) (*engine.Run, error)) (grader.Verdict, error) {
	return r.grade(ctx, func(ctx context.Context, scenario *engine.Scenario) (*engine.Run, error) {
		run, err := r.cluster.simulation.play(ctx, scenario, engine.Options{})
		if err != nil {
			return nil, err
		}
		return play(ctx, scenario, run)
	})
}

func (r *rehearsal) dependsOnTiming(ctx context.Context) bool {
	return readsTheClock(r.expected) || !r.agrees(r.grade(ctx, r.cluster.playSlowly))
}

func (r *rehearsal) agrees(seen grader.Verdict, err error) bool {
	return err == nil && r.compare(seen).Status == Match
}

func (r *rehearsal) compare(seen grader.Verdict) Result {
	var comparisons, unchecked []Comparison
	for _, comparison := range compareVerdicts(r.variant, r.expected, seen) {
		if r.unchecked[comparison.ID] {
			comparison.Cluster = ""
			unchecked = append(unchecked, comparison)
		} else {
			comparisons = append(comparisons, comparison)
		}
	}
	// With no question left to compare, the state that the learner is shown is compared.
	if len(comparisons) == 0 && r.expected.Replay != nil && seen.Replay != nil {
		comparisons = compareEnds(r.expected.Replay.Run, seen.Replay.Run)
	}
	result := compared(comparisons)
	result.Unchecked = unchecked
	return result
}
