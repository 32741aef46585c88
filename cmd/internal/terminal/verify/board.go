package verify

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/rolldrill/rolldrill/cmd/internal/terminal/term"
	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader/live"
)

// Board shows the pods of the verifications under way. On a terminal it redraws
// a line for each. Elsewhere it prints a line for each change, if Log is set.
type Board struct {
	Screen *term.Screen
	Log    bool

	mutex sync.Mutex
	rows  []*row
	drawn int
	// total is how many subjects there are. Of those that are done, earlier were so before it began.
	total, done, earlier   int
	effortDone, effortLeft int
	began, logged          time.Time
}

// logEvery is how often a pipe is told how far a long run has come.
const logEvery = time.Minute

func (b *Board) begin(subjects []Subject) {
	for _, subject := range subjects {
		switch {
		case subject.is(exercises.Concept):
			continue
		case subject.earlier != nil:
			b.earlier++
		default:
			b.effortLeft += subject.weight()
		}
		b.total++
	}
	b.done, b.began, b.logged = b.earlier, time.Now(), time.Now()
}

// summary says how far the run has come after some time, and how long the rest will take at that pace.
func (b *Board) summary(elapsed time.Duration) string {
	const enoughForAnEstimate = 5
	text := fmt.Sprintf("%d of %d done", b.done, b.total)
	if b.done-b.earlier < enoughForAnEstimate {
		return text
	}
	left := elapsed * time.Duration(b.effortLeft) / time.Duration(b.effortDone)
	if left < time.Minute {
		return text + ", less than a minute left"
	}
	return text + ", about " + term.Plural(int(left.Round(time.Minute).Minutes()), "minute") + " left"
}

type row struct {
	name, text string
	weight     int
	// began is the time of the first step. Until then, it is when the row was added.
	began   time.Time
	playing bool
}

func (b *Board) redraws() bool { return b.Screen.IsTerminal() && os.Getenv("TERM") != "dumb" }

func (b *Board) add(subject Subject) *row {
	r := &row{name: term.OneLine(subject.Name), text: "waiting for the cluster", weight: subject.weight(), began: time.Now()}
	b.redraw(func() { b.rows = append(b.rows, r) })
	return r
}

func (b *Board) rename(r *row, name string) {
	b.redraw(func() { r.name, r.playing = term.OneLine(name), false })
}

func (b *Board) update(r *row, progress live.Progress) {
	text := strings.TrimSpace(fmt.Sprintf("step %d of %d  %s", progress.Step, progress.Steps, pods(progress.State)))
	if text == r.text {
		return
	}
	b.redraw(func() {
		if !r.playing {
			r.playing, r.began = true, time.Now()
		}
		if r.text = text; b.Log && !b.redraws() {
			b.Screen.Lines(b.line(r))
		}
	})
}

// remove drops a row, and lets then print above those that remain.
func (b *Board) remove(r *row, counts bool, then func()) {
	b.redraw(func() {
		b.rows = slices.DeleteFunc(b.rows, func(other *row) bool { return other == r })
		then()
		if counts {
			b.done, b.effortDone, b.effortLeft = b.done+1, b.effortDone+r.weight, b.effortLeft-r.weight
		}
		if counts && !b.redraws() && b.done < b.total && time.Since(b.logged) > logEvery {
			b.logged = time.Now()
			b.Screen.Lines(b.summary(time.Since(b.began)))
		}
	})
}

func (b *Board) redraw(change func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.Screen.Erase(b.drawn)
	change()
	if b.redraws() {
		b.drawn = min(len(b.rows), max(b.Screen.Height()-2, 0))
		for _, r := range b.rows[:b.drawn] {
			b.Screen.Lines(b.line(r))
		}
		if b.total > 1 && len(b.rows) > 0 {
			b.Screen.Lines(b.Screen.Faint(term.Truncate(b.summary(time.Since(b.began)), b.Screen.Width()-1)))
			b.drawn++
		}
	}
}

func (b *Board) line(r *row) string {
	return term.Truncate("  "+r.name+"  "+r.text, b.Screen.Width()-1)
}

// pods draws a cluster's pods by image: ready, not ready, then terminating.
func pods(state *engine.State) string {
	const mostGlyphs = 12
	glyphs, counts := [...]string{"●", "○", "×"}, map[string][3]int{}
	for _, pod := range engine.All[*corev1.Pod](state) {
		image := pod.Spec.Containers[0].Image
		count := counts[image]
		switch {
		case pod.DeletionTimestamp != nil:
			count[2]++
		case engine.PodReady(pod):
			count[0]++
		default:
			count[1]++
		}
		counts[image] = count
	}
	var groups []string
	for _, image := range slices.Sorted(maps.Keys(counts)) {
		group := term.OneLine(image) + " "
		for i, count := range counts[image] {
			if count > mostGlyphs {
				group += fmt.Sprint(glyphs[i], count)
			} else {
				group += strings.Repeat(glyphs[i], count)
			}
		}
		groups = append(groups, group)
	}
	return strings.Join(groups, "  ")
}
