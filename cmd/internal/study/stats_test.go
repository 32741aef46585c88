package study_test

import (
	"strings"
	"testing"
	"time"

	"github.com/rolldrill/rolldrill/cmd/internal/study/bank"
	"github.com/rolldrill/rolldrill/cmd/internal/study/selection"
	"github.com/rolldrill/rolldrill/cmd/internal/study/stats"
	"github.com/rolldrill/rolldrill/cmd/internal/study/store"
)

func TestWhatIsDueAndHowToPractiseIt(t *testing.T) {
	b, err := bank.Open()
	if err != nil {
		t.Fatal(err)
	}
	all, _ := b.All() // the bank has its own tests
	now := time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)
	r := stats.Of(selection.Derive([]store.Attempt{
		{At: now.Add(-time.Hour), Exercise: bank.First, Showed: []string{"no-refill", "no-longer-known"}},
		{At: now.Add(-time.Hour), Exercise: "lab-undo-bad-release"},
		{At: now.Add(-time.Hour), Exercise: "room-for-two", Correct: true},
	}, func() time.Time { return now }), b.Top(), all, "rolldrill")
	if r.Attempts != 3 || r.Due != 2 || r.Upcoming[2] != 1 || r.Trend[27] != (stats.Day{Date: "2030-01-31", Attempts: 3, Right: 1}) {
		t.Errorf("the report is %+v", r)
	}
	if len(r.DueLabs) != 1 || !strings.HasPrefix(r.DueLabs[0], "rolldrill lab lab-undo-bad-release --seed ") {
		t.Errorf("the labs are %q", r.DueLabs)
	}
	if len(r.Misconceptions) != 1 || r.Misconceptions[0].Command != "rolldrill quiz --misconception no-refill" {
		t.Errorf("the misconceptions are %+v", r.Misconceptions)
	}
}
