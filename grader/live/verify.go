package live

import (
	"context"
	"fmt"

	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader"
)

// Verify grades a variant in the engine and on the cluster. A design is tried
// with settings, by question ID, or else with its example; a lab, with its
// solution. watch may be nil. An error means that the exercise is faulty, ctx
// has ended, or the cluster has gone.
func (c *Cluster) Verify(ctx context.Context, variant *exercises.Variant, settings map[string]string, watch func(Progress)) (Result, error) {
	r := &rehearsal{cluster: c, variant: variant, settings: settings}
	if reason, err := r.run(ctx); err != nil {
		return Result{}, err
	} else if reason != "" {
		return skipped(reason), nil
	}
	p := &player{cluster: c.kind, watch: watch, steer: r.dependsOnTiming(ctx)}
	seen, err := r.gradeOn(ctx, p.perform)
	switch {
	case p.failure != nil:
		return p.failed(ctx)
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case p.runs == 0:
		return skipped("it is too large to play: " + r.expected.Rejection), nil
	case err != nil:
		// The engine's run had answers, so the cluster's is a different one.
		return p.annotate(Result{Status: Mismatch, Reason: "the questions cannot be answered from the cluster's run: " + err.Error()}), nil //nolint:nilerr // that is the finding
	}
	return p.annotate(r.compare(seen)), nil
}

// Estimate is what Verify would take of the cluster.
type Estimate struct {
	// Effort grows with the time. It is 0 if the variant would be skipped without being played.
	Effort int
	// Alone says that the variant changes nodes, and so waits until nothing else is played.
	Alone bool
}

// Estimate plays a variant only in the engine, and makes no request.
func (c *Cluster) Estimate(ctx context.Context, variant *exercises.Variant) (Estimate, error) {
	r := &rehearsal{cluster: c, variant: variant}
	if reason, err := r.run(ctx); err != nil || reason != "" {
		return Estimate{}, err
	}
	return r.estimate, nil
}

// VerifyScenario plays a scenario in the engine and on the cluster, and compares
// the exit code of each step and the state at rest after it. The rest is as for Verify.
func (c *Cluster) VerifyScenario(ctx context.Context, scenario *engine.Scenario, watch func(Progress)) (Result, error) {
	expected, err := c.simulation.play(ctx, scenario, engine.Options{})
	if err != nil {
		return Result{}, err
	}
	if refusal := c.check(ctx, scenario, expected); refusal != nil {
		return skipped(refusal.Error()), nil //nolint:nilerr // a refusal is a result
	}
	agrees := func(run *engine.Run, err error) bool {
		return err == nil && compared(compareRuns(expected, run)).Status == Match
	}
	if !agrees(c.playSimplified(ctx, scenario, expected)) {
		return skipped(dependsOnMore), ctx.Err()
	}
	p := &player{cluster: c.kind, watch: watch, steer: !agrees(c.playSlowly(ctx, scenario))}
	seen, err := p.perform(ctx, scenario, expected)
	if err != nil {
		return p.failed(ctx)
	}
	return p.annotate(compared(compareRuns(expected, seen))), nil
}

func compareVerdicts(variant *exercises.Variant, expected, seen grader.Verdict) (comparisons []Comparison) {
	if expected.Rejection != "" || seen.Rejection != "" {
		return []Comparison{{
			ID: "accepted", Text: "Does the cluster accept the settings?",
			Engine: either(expected.Rejection == "", "yes", "no"), Cluster: either(seen.Rejection == "", "yes", "no"),
		}}
	}
	for i, mark := range expected.Marks {
		if variant.Kind != exercises.Design {
			comparisons = append(comparisons, Comparison{ID: mark.Question.ID, Text: mark.Question.Text, Engine: mark.Expected, Cluster: seen.Marks[i].Expected})
		}
	}
	for i, result := range expected.Checks {
		comparisons = append(comparisons, Comparison{
			ID: fmt.Sprint("check-", i+1), Text: result.Check.Text,
			Engine: either(result.Met, "met", "not met"), Cluster: either(seen.Checks[i].Met, "met", "not met"),
		})
	}
	return comparisons
}

func either(is bool, yes, no string) string {
	if is {
		return yes
	}
	return no
}
