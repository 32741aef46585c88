package terminal_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rolldrill/rolldrill/cmd/internal/terminal/forecast"
	"github.com/rolldrill/rolldrill/grader/predict"
)

func TestMarkdownKeepsTextAsText(t *testing.T) {
	got := forecast.Markdown(&predict.Report{Faults: []predict.Fault{{File: "a_b.yaml", Line: 1, Message: "<img> [x](https://y) @team\n# z\x1b[2J"}}})
	for _, markup := range []string{"<img>", "[x]", "://", "@team", "\n# z", "\x1b", "a_b"} {
		if strings.Contains(got, markup) {
			t.Errorf("%q is in %q", markup, got)
		}
	}
}

func TestSARIFResults(t *testing.T) {
	folder := t.TempDir()
	finding := predict.Finding{ID: "a", Severity: predict.SeverityWarning, Message: "{0}", File: filepath.Join(folder, "my app", "web.yaml"), Line: 7}
	run := forecast.SARIF(&predict.Report{
		Findings: []predict.Finding{finding, finding}, Accepted: []predict.Finding{{ID: "accepted"}}, Faults: []predict.Fault{{File: "./old.yaml", Message: "removed"}},
	}, folder).Runs[0]
	if len(run.Results) != 3 || len(run.Tool.Driver.Rules) != 2 {
		t.Fatalf("got %+v, want two findings and a fault under two rules", run)
	}
	if result := run.Results[0]; result.Locations[0].PhysicalLocation.ArtifactLocation.URI != "my%20app/web.yaml" || !strings.Contains(result.Message.Text, "{{0}}") {
		t.Errorf("got %+v", result)
	}
	if place := run.Results[2].Locations[0].PhysicalLocation; place.ArtifactLocation.URI != "old.yaml" || place.Region.StartLine != 1 {
		t.Errorf("got %+v for a fault without a line", place)
	}
}
