package terminal_test

import (
	"io"
	"strings"
	"testing"

	"github.com/rolldrill/rolldrill/cmd/internal/study/view/replay"
	"github.com/rolldrill/rolldrill/cmd/internal/terminal/draw"
	"github.com/rolldrill/rolldrill/cmd/internal/terminal/term"
	"github.com/rolldrill/rolldrill/content"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader"
)

func TestReplaysOfTheBankFitTheScreen(t *testing.T) {
	const columns, twoScreens = 80, 46
	t.Setenv("COLUMNS", "80")
	pack, err := exercises.Load(content.Exercises(), "content/exercises", nil)
	if err != nil {
		t.Fatal(err)
	}
	all, err := pack.All()
	if err != nil {
		t.Fatal(err)
	}
	for _, exercise := range all {
		if exercise.Kind == exercises.Concept || exercise.Kind == exercises.Lab {
			continue
		}
		variant, err := exercise.Variant(0)
		if err != nil {
			t.Fatal(err)
		}
		verdict, err := grader.Pose(variant).Solve(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		drawn := draw.NewReplay(term.NewScreen(io.Discard), replay.Of(*verdict.Replay, replay.Options{}))
		lines := drawn.Lines()
		text := strings.Join(lines, "\n")
		if len(lines) > twoScreens {
			t.Errorf("%s takes %d lines:\n%s", exercise.ID, len(lines), text)
		}
		for index := range drawn.Len() {
			lines = append(lines, drawn.Window(index, 20)...)
		}
		for _, line := range lines {
			if term.Width(line) > columns {
				t.Errorf("%s has a line that is too wide:\n%s", exercise.ID, line)
			}
		}
		if exercise.ID == "broken-readiness" && !strings.HasPrefix(text, stalled) {
			t.Errorf("the replay of a stalled rollout is:\n%s", text)
		}
	}
}

const stalled = `  maxSurge 1 allows 5 pods. maxUnavailable 1 requires 3 available.

  time  old   new  total  available
    0s  ●●●●           4          4
    0s  ●●●●  ○        5          4  4 pods exist, 5 allowed: add 1 new
    0s  ●●●   ○        4          3  4 available, 3 required: remove 1 old
▶   0s  ●●●   ○○       5          3  4 pods exist, 5 allowed: add 1 new

  Stalled: another pod would exceed maxSurge, and removing one would exceed
  maxUnavailable.
`
