package study_test

import (
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rolldrill/rolldrill/cmd/internal/study/lesson"
	"github.com/rolldrill/rolldrill/cmd/internal/terminal/draw"
	"github.com/rolldrill/rolldrill/cmd/internal/terminal/term"
	"github.com/rolldrill/rolldrill/content"
)

func load(t *testing.T, topic string) *lesson.Lesson {
	l, err := lesson.Load(builtIn.Top(), topic)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestEveryTopicHasALessonThatIsTrueAndFits(t *testing.T) {
	t.Setenv("COLUMNS", "80")
	topics := builtIn.Top().Topics()
	if files, _ := fs.Glob(content.Lessons(), "*"); len(files) != len(topics) {
		t.Errorf("%d lessons for %d topics", len(files), len(topics))
	}
	for _, topic := range topics {
		l := load(t, topic.ID)
		if len(l.Pages) < 2 || len(l.Pages) > 8 || !regexp.MustCompile(`^https://(kubernetes.io|helm.sh)/docs/`).MatchString(l.Docs) || len(l.Docs) > 80 {
			t.Errorf("%s has %d pages and the link %q", topic.ID, len(l.Pages), l.Docs)
		}
		for index := range l.Pages {
			page, err := l.Play(t.Context(), index)
			if err != nil {
				t.Error(err)
			}
			lines := draw.LessonPage(term.NewScreen(io.Discard), page, index, len(l.Pages))
			if len(lines) > 22 || slices.ContainsFunc(lines, func(line string) bool { return term.Width(line) > 80 }) {
				t.Errorf("this does not fit 80 by 24 with its prompt:\n%s", strings.Join(lines, "\n"))
			}
		}
	}
}

func TestAPageThatTheRunBeliesIsRefused(t *testing.T) {
	l := load(t, "stuck-rollouts")
	l.Pages[0].Claim = `pods("web:v2").total == 1`
	if _, err := l.Play(t.Context(), 0); err == nil || !strings.Contains(err.Error(), "does not go as the page claims") {
		t.Errorf("got %v", err)
	}
}
