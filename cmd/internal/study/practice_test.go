package study_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rolldrill/rolldrill/cmd/internal/study/bank"
	"github.com/rolldrill/rolldrill/cmd/internal/study/practice"
	"github.com/rolldrill/rolldrill/cmd/internal/study/session"
	"github.com/rolldrill/rolldrill/cmd/internal/study/store"
)

var builtIn = must(bank.Open())

func newJournal(t *testing.T) *store.Journal {
	return &store.Journal{Warn: func(text string) { t.Error(text) }}
}

// study does a quiz, and gives an answer that a misconception leads to wherever
// there is one. It returns the topic of each problem, and each lesson as "lesson TOPIC".
func study(t *testing.T, o practice.Options) (met []string) {
	ctx, q := t.Context(), must(practice.NewQuiz(builtIn, newJournal(t), o))
	err := q.Start(ctx)
	for err == nil && q.Phase() != session.Over {
		if topic := q.LessonDue(); topic != "" {
			met = append(met, "lesson "+topic)
			practice.NoteLesson(q.Journal, topic)
		}
		problem := q.Task().Problem()
		met = append(met, problem.Topic)
		for i, key := range must(problem.Keys(ctx)) {
			if len(key.Traps) > 0 {
				key.Answer = key.Traps[0].Answer
			}
			err = errors.Join(err, q.Answer(ctx, problem.Questions[i].ID, key.Answer))
		}
		err = errors.Join(err, q.Next(ctx))
	}
	if err != nil {
		t.Fatal(err)
	}
	return met
}

func TestWhoeverChoseTheBasicsGetsEachLessonOnceAndInOrder(t *testing.T) {
	t.Setenv("ROLLDRILL_HOME", t.TempDir())
	if !practice.NeedsStart(newJournal(t)) {
		t.Error("a new learner is not asked")
	}
	if practice.SetStart(newJournal(t), store.FromBasics); practice.NeedsStart(newJournal(t)) {
		t.Error("the learner is asked twice")
	}
	var met []string
	for range 6 {
		met = append(met, study(t, practice.Options{})...)
	}
	lessons := 0
	for i, step := range met {
		if strings.HasPrefix(step, "lesson ") {
			if step != "lesson "+builtIn.Top().Topics()[lessons].ID {
				t.Fatalf("%s is out of order in %q", step, met)
			}
			lessons++
		} else if !slices.Contains(met[:i], "lesson "+step) {
			t.Fatalf("a problem on %s comes before its lesson in %q", step, met)
		}
	}
	if lessons < 2 {
		t.Errorf("six quizzes did not get past the first topic: %q", met)
	}
}

func TestEverybodyElseGetsNoLessonsAndTheBasicsOnlyByName(t *testing.T) {
	t.Setenv("ROLLDRILL_HOME", t.TempDir())
	for _, o := range []practice.Options{{}, {Fixed: true}} {
		if met := study(t, o); len(met) != 10 || met[0] != "stuck-rollouts" || slices.Contains(met, bank.Basics) {
			t.Errorf("%+v meets %q", o, met)
		}
	}
	if met := study(t, practice.Options{Names: []string{"0"}, Count: 1}); !slices.Equal(met, []string{bank.Basics}) {
		t.Errorf("topic 0 gives %q", met)
	}
	if practice.NeedsStart(newJournal(t)) {
		t.Error("a learner with progress is asked how to start")
	}
}

func TestPresentingRecordsNothing(t *testing.T) {
	t.Setenv("ROLLDRILL_HOME", t.TempDir())
	ctx, q := t.Context(), must(practice.NewQuiz(builtIn, newJournal(t), practice.Options{Present: true}))
	if err := errors.Join(q.Start(ctx), q.Answer(ctx, "old", "3"), q.Reveal(ctx)); err != nil || !q.Journal.IsEmpty() {
		t.Errorf("something was recorded (%v)", err)
	}
}

func TestDamagedPreferencesAreNamedAndLeftAlone(t *testing.T) {
	home, warnings := t.TempDir(), []string{}
	t.Setenv("ROLLDRILL_HOME", home)
	const newer = `{"version": 2}`
	if err := os.WriteFile(filepath.Join(home, "preferences.json"), []byte(newer), 0o600); err != nil {
		t.Fatal(err)
	}
	journal := &store.Journal{Warn: func(text string) { warnings = append(warnings, text) }}
	practice.SetStart(journal, store.FromBasics)
	if len(warnings) != 1 || practice.NeedsStart(journal) || string(must(os.ReadFile(filepath.Join(home, "preferences.json")))) != newer {
		t.Errorf("the warnings are %q", warnings)
	}
}
