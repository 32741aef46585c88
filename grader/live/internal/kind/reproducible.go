package kind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"mvdan.cc/sh/v3/syntax"

	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/engine/workload"
	"github.com/rolldrill/rolldrill/grader/live/internal/quiescence"
	"github.com/rolldrill/rolldrill/grader/live/internal/sandbox"
	"github.com/rolldrill/rolldrill/grader/live/internal/standin"
)

// unreproducible returns why stand-in pods cannot show a scenario, or "". run is the engine's run of it.
func unreproducible(t *standin.Translator, scenario *engine.Scenario, run *engine.Run) (string, error) {
	for _, step := range scenario.Steps {
		if why := unreproducibleStep(step); why != "" {
			return why, nil
		}
	}
	fresh, err := engine.Open(scenario, engine.Options{})
	if err != nil {
		return "", err
	}
	// A run begins with the objects that a new cluster holds.
	initial := len(fresh.EndStep("", 0, "").Changes)
	for _, step := range run.Steps {
		for _, change := range step.Changes {
			if initial--; initial >= 0 {
				continue
			}
			if why := unreproducibleObject(t, change.Object()); why != "" {
				return why, nil
			}
		}
	}
	return "", nil
}

func unreproducibleStep(step string) (why string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(step), "")
	if err != nil {
		return "" // the engine has played the step, and so it parses
	}
	for node := range syntax.Preorder(file) {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 {
			continue
		}
		var words []string
		for _, arg := range call.Args {
			words = append(words, arg.Lit())
		}
		if why := unreproducibleCommand(words); why != "" {
			return why
		}
	}
	return ""
}

func unreproducibleCommand(words []string) string {
	if words[0] != "kubectl" {
		return ""
	}
	// What follows -- is a container's command.
	if end := slices.Index(words, "--"); end >= 0 {
		words = words[:end]
	}
	const reason = "it uses %s in a kubectl command, and stand-in pods have none of the scenario's files and programs"
	switch command := subcommand(words[1:]); command {
	case "exec", "cp", "attach", "debug", "port-forward", "top":
		return fmt.Sprintf(reason, command)
	}
	for _, word := range words[1:] {
		if flag, _, _ := strings.Cut(word, "="); flag == "--attach" || flag == "--rm" {
			return fmt.Sprintf(reason, flag)
		}
	}
	return ""
}

// subcommand returns the first argument that is neither a flag nor a flag's value.
func subcommand(args []string) string {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case !strings.HasPrefix(arg, "-"):
			return arg
		case !strings.Contains(arg, "=") && (strings.HasPrefix(arg, "--") || len(arg) == len("-n")):
			i++
		}
	}
	return ""
}

func unreproducibleObject(t *standin.Translator, obj engine.Object) string {
	// A volume follows from a claim. The sandbox refuses one that a step creates.
	if _, isVolume := obj.(*corev1.PersistentVolume); !isVolume && !sandbox.Plays(obj) {
		return fmt.Sprintf("it uses the kind %s, which is played only in the simulation", obj.GetObjectKind().GroupVersionKind().Kind)
	}
	switch obj := obj.(type) {
	case *corev1.ResourceQuota:
		if len(obj.Spec.Scopes) > 0 || obj.Spec.ScopeSelector != nil {
			return "it has a quota with scopes, which would judge the stand-in pods and not the scenario's own"
		}
	case *corev1.Pod:
		return cmp.Or(unreproducibleContainers(t, &obj.Spec), longRun(obj))
	case *batchv1.Job:
		if took := obj.Status.Conditions; len(took) > 0 && took[0].LastTransitionTime.Sub(obj.CreationTimestamp.Time) > quiescence.LongestTimer {
			return fmt.Sprintf("the Job %s takes longer than %v, and that cannot be shortened", obj.Name, quiescence.LongestTimer)
		}
	}
	if template := workload.TemplateOf(obj); template != nil {
		return unreproducibleContainers(t, &template.Spec)
	}
	return ""
}

// longRun finds a container that completes after longer than a real one is waited for.
func longRun(pod *corev1.Pod) string {
	for _, status := range quiescence.Statuses(pod) {
		ended := status.State.Terminated
		if ended != nil && ended.ExitCode == 0 && pod.DeletionTimestamp == nil && ended.FinishedAt.Sub(ended.StartedAt.Time) > quiescence.LongestTimer+time.Second {
			return fmt.Sprintf("the container %s completes after more than %v, and that cannot be shortened", status.Name, quiescence.LongestTimer)
		}
	}
	return ""
}

func unreproducibleContainers(t *standin.Translator, spec *corev1.PodSpec) string {
	for _, c := range standin.Containers(spec) {
		switch {
		case t.HasCommand(&c) && !t.RunsCommand(&c):
			return fmt.Sprintf("the container %s has a command, and a stand-in runs only echo, sleep and exit, without probes or hooks", c.Name)
		case !t.ShowsMemory(&c):
			return fmt.Sprintf("the memory that %s needs is over 1Gi, or too close to its limit for a stand-in to show", c.Image)
		}
	}
	if t.PodSecurity && !t.JudgedAlike(spec) {
		return "Pod Security judges a field that a stand-in pod does not keep"
	}
	return ""
}
