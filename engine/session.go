package engine

import (
	"context"
	"errors"
	"io"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/rolldrill/rolldrill/engine/internal/helm"
	"github.com/rolldrill/rolldrill/engine/internal/kubectl"
	"github.com/rolldrill/rolldrill/engine/internal/script"
)

// Session runs commands on one cluster. It is not safe for concurrent use, but
// several sessions may run at once.
type Session struct {
	scenario *Scenario
	cluster  Cluster
	kubectl  *kubectl.Kubectl
	helm     *helm.Helm
	shell    *script.Shell
	origin   time.Time
	run      Run
	// reported counts the changes that the steps so far hold.
	reported int
}

// Open returns a session on a new simulation of the scenario's nodes and
// images, with its files at hand. It runs none of the steps.
func Open(scenario *Scenario, options Options) (*Session, error) {
	if err := errors.Join(scenario.clusterFaults()...); err != nil {
		return nil, err
	}
	return OpenOn(newSimulation(scenario, options), scenario), nil
}

// OpenOn is Open for another cluster, whose changes count their time from this call.
func OpenOn(cluster Cluster, scenario *Scenario) *Session {
	s := &Session{scenario: scenario, cluster: cluster, kubectl: kubectl.New(waitable{cluster}), origin: cluster.Now()}
	s.shell = &script.Shell{Files: script.NewFiles(scenario.Files), Sleep: cluster.Sleep, Now: cluster.Now, Commands: map[string]script.Command{}}
	s.helm = helm.New(s.kubectl, scenario.helmRepositories())
	s.shell.Commands["kubectl"], s.shell.Commands["helm"] = s.stepCommand(s.kubectl.Run), s.stepCommand(s.helm.Run)
	return s
}

// stepCommand gives a client of the cluster the streams and files of a step.
func (s *Session) stepCommand(run func(context.Context, []string, kubectl.Env) (int, error)) script.Command {
	return func(ctx context.Context, args []string, streams script.Streams) (int, error) {
		return run(ctx, args, kubectl.Env{In: streams.In, Out: streams.Out, Err: streams.Err, Files: s.shell.Files})
	}
}

// Play runs a scenario on a new simulation. A command that fails does not end it.
func Play(ctx context.Context, scenario *Scenario, options Options) (*Run, error) {
	session, err := Open(scenario, options)
	if err != nil {
		return nil, err
	}
	return session.Play(ctx)
}

// Play runs the steps of the session's scenario. An error is a *Fault that names the step.
func (s *Session) Play(ctx context.Context) (*Run, error) {
	for i, command := range s.scenario.Steps {
		if _, err := s.Step(ctx, command); err != nil {
			return nil, s.scenario.stepFault(i, err)
		}
	}
	if err := s.missingService(); err != nil {
		return nil, err
	}
	return s.Run(), nil
}

// Step runs text in the shell subset, which cannot reach the host. It then lets
// the cluster come to rest, and takes at least a second in all.
func (s *Session) Step(ctx context.Context, command string) (Step, error) {
	parsed, err := script.Parse(command)
	if err != nil {
		return Step{}, err
	}
	began := s.cluster.Now()
	exitCode, output, err := s.shell.Run(ctx, parsed)
	if err != nil {
		return Step{}, err
	}
	if err := s.cluster.Rest(ctx); err != nil {
		return Step{}, err
	}
	if short := time.Second - s.cluster.Now().Sub(began); short > 0 {
		if err := errors.Join(s.cluster.Sleep(ctx, short), s.cluster.Rest(ctx)); err != nil {
			return Step{}, err
		}
	}
	return s.EndStep(command, exitCode, output+s.takeNotices()), nil
}

// EndStep adds a step to the run, made of all that has happened since the last one.
func (s *Session) EndStep(command string, exitCode int, output string) Step {
	step := Step{Command: command, ExitCode: exitCode, Output: output, End: s.Elapsed()}
	if earlier := len(s.run.Steps); earlier > 0 {
		step.Start = s.run.Steps[earlier-1].End
	}
	changes := s.cluster.Changes()
	step.Changes = make([]Change, 0, len(changes)-s.reported)
	for _, change := range changes[s.reported:] {
		if event, isEvent := change.Object().(*corev1.Event); !isEvent {
			step.Changes = append(step.Changes, change)
		} else if change.New != nil {
			step.Events = append(step.Events, event)
		}
	}
	if simulated, is := s.cluster.(*simulation); is {
		if step.Holds = simulated.holds(); simulated.proxy != nil {
			step.Traffic = simulated.proxy.Since(step.Start, s.reported)
		}
	}
	s.reported = len(changes)
	s.run.Steps = append(s.run.Steps, step)
	return step
}

func (s *simulation) holds() (holds []Hold) {
	for _, hold := range s.cluster.Holds() {
		holds = append(holds, Hold(hold))
	}
	return holds
}

// Run returns the steps so far, and the scenario's files as they now are.
func (s *Session) Run() *Run {
	steps := s.run.Steps
	return &Run{Steps: steps[:len(steps):len(steps)], Files: s.shell.Files.Snapshot()}
}

// Cluster returns the session's cluster.
func (s *Session) Cluster() Cluster { return s.cluster }

// Elapsed returns the cluster's time since the session began.
func (s *Session) Elapsed() time.Duration { return s.cluster.Now().Sub(s.origin) }

// Namespace returns the namespace of kubectl's current context.
func (s *Session) Namespace() string { return s.kubectl.Namespace() }

// Host is the user's own machine, as one typed command sees it.
type Host struct {
	In       io.Reader
	Out, Err io.Writer
	// Dir is the absolute working folder.
	Dir string
	// ExerciseDir, if set, is the absolute folder that holds the files of an exercise
	// or a scenario. A chart or kustomization in it can read nothing outside it.
	ExerciseDir string
}

func (h Host) env() kubectl.Env {
	return kubectl.Env{In: h.In, Out: h.Out, Err: h.Err, Files: kubectl.HostFiles(h.Dir), HostDir: h.Dir, ExerciseDir: h.ExerciseDir}
}

// Kubectl runs a command that the user typed. Unlike a step it reads the host's
// files and may start an editor, and it lets no time pass unless it waits.
func (s *Session) Kubectl(ctx context.Context, args []string, host Host) (exitCode int, err error) {
	exitCode, err = s.kubectl.RunTyped(ctx, args, host.env())
	if len(args) > 0 && args[0] != "__complete" && host.Err != nil {
		_, _ = io.WriteString(host.Err, s.takeNotices()) // as kubectl's own warnings
	}
	return exitCode, err
}
