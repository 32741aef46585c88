package content_test

import (
	"fmt"
	"io/fs"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/rolldrill/rolldrill/content"
	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // kubectl makes much garbage beside a small heap
	m.Run()
}

var builtIn = sync.OnceValues(func() (*exercises.Pack, error) { return exercises.Load(content.Exercises(), "content/exercises", nil) })

func wholeBank(t testing.TB) (*exercises.Pack, []*exercises.Exercise) {
	t.Helper()
	pack, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	all, err := pack.All()
	if err != nil {
		t.Fatal(err)
	}
	return pack, all
}

func variantOf(t testing.TB, id string, seed uint64) *exercises.Variant {
	t.Helper()
	pack, _ := wholeBank(t)
	exercise, err := pack.Get(id)
	if exercise == nil {
		t.Fatalf("there is no exercise %s (%v)", id, err)
	}
	variant, err := exercise.Variant(seed)
	if err != nil {
		t.Fatal(err)
	}
	return variant
}

func TestBankIsBroad(t *testing.T) {
	pack, all := wholeBank(t)
	quiz := []exercises.Kind{exercises.Predict, exercises.Diagnose, exercises.Design, exercises.Concept}
	// count counts the exercises of some kinds in some topics.
	count := func(topics []string, kinds ...exercises.Kind) (n int) {
		for _, e := range all {
			if slices.Contains(topics, e.Topic) && slices.Contains(kinds, e.Kind) {
				n++
			}
		}
		return n
	}
	deployments := []string{"ownership", "limits", "order", "triggers", "readiness", "stuck-rollouts", "history", "mid-rollout"}
	patterns, otherWorkloads := []string{"room", "release-patterns"}, []string{"disruptions", "stateful-and-daemon"}
	atLeast := func(want, got int, what string) {
		if got < want {
			t.Errorf("there are %d %s, want at least %d", got, what, want)
		}
	}
	atLeast(100, len(all), "exercises")
	atLeast(45, count(deployments, quiz...), "quiz exercises on Deployments")
	atLeast(10, count(patterns, quiz...), "quiz exercises on quotas, scheduling and release patterns")
	atLeast(15, count(otherWorkloads, quiz...), "quiz exercises on budgets and other workloads")
	atLeast(25, count(slices.Concat(deployments, patterns), exercises.Lab), "labs on Deployments")
	atLeast(5, count(otherWorkloads, exercises.Lab), "labs on budgets and other workloads")
	for _, kind := range quiz[:3] {
		atLeast(6, count(deployments, kind), string(kind)+" exercises on Deployments")
	}
	concepts := 0
	for _, topic := range pack.Topics() {
		atLeast(5, count([]string{topic.ID}, quiz...), "quiz exercises in the topic "+topic.ID)
		concepts += count([]string{topic.ID}, exercises.Concept)
	}
	if 100*concepts > 15*len(all) {
		t.Errorf("%d of %d exercises have a stored answer, which is over 15%%", concepts, len(all))
	}
}

func TestEachExerciseHasHintsAndTenVariants(t *testing.T) {
	_, all := wholeBank(t)
	for _, e := range all {
		distinct := map[string]bool{}
		for seed := range uint64(50) {
			v := variantOf(t, e.ID, seed)
			plan, err := grader.Pose(v).Scenario()
			if e.Kind != exercises.Concept && err != nil {
				t.Fatal(err)
			}
			if distinct[fmt.Sprint(v.Intro, v.Text, v.Listings, v.Checks, scenarioText(plan))] = true; len(v.Hints) == 0 {
				t.Fatalf("%s has no hint", e.ID)
			}
			if len(distinct) == 10 {
				break
			}
		}
		if len(distinct) < 10 && e.Kind != exercises.Concept {
			t.Errorf("%s has %d distinct variants in 50 seeds, want 10", e.ID, len(distinct))
		}
	}
}

// The figures were seen on real clusters.
func TestTextbookNumbers(t *testing.T) {
	for _, c := range []struct {
		id, replicas string
		answers      map[string]string
	}{
		{"broken-readiness", "4", map[string]string{"old": "3", "new": "2", "rollback": "no"}},
		{"default-limits", "1", map[string]string{"cap": "2", "floor": "1"}},
		{"default-limits", "3", map[string]string{"cap": "4", "floor": "3"}},
		{"default-limits", "4", map[string]string{"cap": "5", "floor": "3"}},
		{"default-limits", "10", map[string]string{"cap": "13", "floor": "8"}},
		{"default-order", "3", map[string]string{"order": "3/1, 2/1, 2/2, 1/2, 1/3, 0/3"}},
		{"opening-moves", "10", map[string]string{"old": "8", "terminating": "2", "new": "5"}},
		{"scale-while-stuck", "10", map[string]string{"old": "11", "new": "7"}},
		{"history-after-undo", "", map[string]string{"history": "1, 3, 4"}},
	} {
		v := variantOf(t, c.id, 0)
		if c.id == "default-limits" {
			params := maps.Clone(v.Params)
			params["replicas"] = c.replicas
			var err error
			if v, err = v.VariantWith(0, params); err != nil {
				t.Fatal(err)
			}
		}
		verdict, err := grader.Pose(v).Grade(t.Context(), c.answers)
		if err != nil || !verdict.Correct {
			t.Errorf("%s at %s replicas: %v is not accepted (%v)", c.id, c.replicas, c.answers, err)
		}
	}
}

func BenchmarkVerdict(b *testing.B) {
	exercise := variantOf(b, "broken-readiness", 0).Exercise
	b.ReportAllocs()
	for b.Loop() {
		v, err := exercise.Variant(0)
		if err != nil {
			b.Fatal(err)
		}
		verdict, err := grader.Pose(v).Grade(b.Context(), map[string]string{"old": "3", "new": "2", "rollback": "no"})
		if err != nil || !verdict.Correct {
			b.Fatal(verdict, err)
		}
	}
}

func scenarioText(s *engine.Scenario) string {
	if s == nil {
		return ""
	}
	return fmt.Sprint(s.Nodes, s.Images, s.Files, s.Steps)
}

func definedMisconceptions(t *testing.T) (ids []string) {
	paths, _ := fs.Glob(content.Exercises(), "*/misconceptions.yaml") // the pattern is valid
	for _, path := range append(paths, "misconceptions.yaml") {
		text, err := fs.ReadFile(content.Exercises(), path)
		if err != nil {
			t.Fatal(err)
		}
		var defined map[string]yaml.Node
		if err := yaml.Unmarshal(text, &defined); err != nil {
			t.Fatal(err)
		}
		ids = slices.AppendSeq(ids, maps.Keys(defined))
	}
	return ids
}
