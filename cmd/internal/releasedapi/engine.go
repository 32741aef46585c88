// Code generated from the exported API of release 1. DO NOT EDIT.

package releasedapi

import (
	"context"
	"io"
	"net/http"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/rolldrill/rolldrill/engine"
)

var (
	_ func(*engine.State) []engine.Object = engine.All[engine.Object]
	_                                     = map[bool]engine.Behaviour{false: engine.BadImage, engine.BadImage == "bad-image": engine.BadImage}

	_ map[engine.Behaviour]bool
	_                                       = func(x *engine.Behaviour) *string { return (*string)(x) }
	_ func(*engine.Behaviour, []byte) error = (*engine.Behaviour).UnmarshalText

	_ map[engine.Change]bool
	_                                   = func(x engine.Change) *time.Duration { return &x.At }
	_                                   = func(x engine.Change) *engine.Object { return &x.Old }
	_                                   = func(x engine.Change) *engine.Object { return &x.New }
	_                                   = func(x engine.Change) *string { return &x.Reason }
	_ func(engine.Change) engine.Object = engine.Change.Object

	_ = func(released interface {
		Advance(context.Context, int, time.Time) error
		Busy() (bool, bool)
		Changes() []engine.Change
		Now() time.Time
		Rest(context.Context) error
		RoundTrip(*http.Request) (*http.Response, error)
		Sleep(context.Context, time.Duration) error
	}) {
		var current engine.Cluster = released
		released = current
	}

	_                                 = map[bool]engine.Behaviour{false: engine.Crash, engine.Crash == "crash": engine.Crash}
	_ func(engine.Change) *corev1.Pod = engine.DeletedIn

	_ map[engine.Duration]bool
	_                                       = func(x *engine.Duration) *int64 { return (*int64)(x) }
	_ func(engine.Duration) ([]byte, error) = engine.Duration.MarshalText
	_ func(*engine.Duration, []byte) error  = (*engine.Duration).UnmarshalText

	_ map[engine.Fault]bool
	_                            = func(x engine.Fault) *string { return &x.Path }
	_                            = func(x engine.Fault) *error { return &x.Err }
	_ func(*engine.Fault) string = (*engine.Fault).Error
	_ func(*engine.Fault) error  = (*engine.Fault).Unwrap

	_ = map[bool]engine.Behaviour{false: engine.Healthy, engine.Healthy == "healthy": engine.Healthy}

	_ map[engine.Hold]bool
	_ = func(x engine.Hold) *engine.Object { return &x.Workload }
	_ = func(x engine.Hold) *string { return &x.Why }

	_ map[engine.Host]bool
	_ = func(x engine.Host) *io.Reader { return &x.In }
	_ = func(x engine.Host) *io.Writer { return &x.Out }
	_ = func(x engine.Host) *io.Writer { return &x.Err }
	_ = func(x engine.Host) *string { return &x.Dir }

	_ map[engine.Image]bool
	_                                                           = func(x engine.Image) *engine.Behaviour { return &x.Behaviour }
	_                                                           = func(x engine.Image) *engine.Duration { return &x.Startup }
	_                                                           = func(x engine.Image) *engine.Duration { return &x.CrashAfter }
	_                                                           = func(x engine.Image) *int32 { return &x.Port }
	_                                                           = func(x engine.Image) *string { return &x.Path }
	_                                                           = func(x engine.Image) *string { return &x.Logs }
	_ func(engine.Image, *corev1.Probe, *corev1.Container) bool = engine.Image.Answers
	_ func(engine.Image) (any, error)                           = engine.Image.MarshalYAML
	_ func(*engine.Image, []byte) error                         = (*engine.Image).UnmarshalText

	_ string                                  = engine.KubectlVersion
	_ string                                  = engine.KubernetesVersion
	_ func(*appsv1.Deployment) (int32, int32) = engine.Limits
	_ int                                     = engine.MaxReplicas
	_                                         = map[bool]engine.Behaviour{false: engine.NeverReady, engine.NeverReady == "never-ready": engine.NeverReady}

	_ map[engine.Nodes]bool
	_ = func(x engine.Nodes) *int { return &x.Count }
	_ = func(x engine.Nodes) *string { return &x.CPU }
	_ = func(x engine.Nodes) *string { return &x.Memory }
	_ = func(x engine.Nodes) *int { return &x.Pods }

	_ = func(released interface {
		metav1.Object
		runtime.Object
	}) {
		var current engine.Object = released
		released = current
	}

	_ func(*engine.Scenario, engine.Options) (*engine.Session, error) = engine.Open
	_ func(engine.Cluster, *engine.Scenario) *engine.Session          = engine.OpenOn

	_ map[engine.Options]bool
	_ = func(x engine.Options) *uint64 { return &x.Seed }
	_ = func(x engine.Options) *engine.Timing { return &x.Timing }

	_ func(string, []byte) (*engine.Scenario, error)                               = engine.ParseScenario
	_ func(context.Context, *engine.Scenario, engine.Options) (*engine.Run, error) = engine.Play
	_ func(*corev1.Pod) bool                                                       = engine.PodReady
	_ func(*corev1.Pod) string                                                     = engine.PodStatus
	_ func(*corev1.Container) time.Duration                                        = engine.PreStopDelay

	_ map[engine.Refusal]bool
	_                             = func(x *engine.Refusal) *string { return (*string)(x) }
	_ func(engine.Refusal) string = engine.Refusal.Error
	_ func(engine.Refusal) bool   = engine.Refusal.IsLimit

	_ map[engine.Resize]bool
	_ = func(x engine.Resize) *string { return &x.ReplicaSet }
	_ = func(x engine.Resize) *int32 { return &x.From }
	_ = func(x engine.Resize) *int32 { return &x.To }
	_ = func(x engine.Resize) *string { return &x.Reason }

	_ func(engine.Change) (engine.Resize, bool) = engine.ResizeIn

	_ engine.Run
	_                                    = func(x engine.Run) *[]engine.Step { return &x.Steps }
	_                                    = func(x engine.Run) *map[string]string { return &x.Files }
	_ func(*engine.Run, io.Writer) error = (*engine.Run).WriteJSON

	_ engine.Scenario
	_                              = func(x engine.Scenario) *int { return &x.Version }
	_                              = func(x engine.Scenario) *string { return &x.About }
	_                              = func(x engine.Scenario) **engine.Nodes { return &x.Nodes }
	_                              = func(x engine.Scenario) *map[string]engine.Image { return &x.Images }
	_                              = func(x engine.Scenario) *map[string]string { return &x.Files }
	_                              = func(x engine.Scenario) *[]string { return &x.Steps }
	_ func(*engine.Scenario) error = (*engine.Scenario).Validate

	_ int = engine.ScenarioVersion

	_ engine.Session
	_ func(*engine.Session) func(context.Context) (*engine.Session, error)       = (*engine.Session).Checkpoint
	_ func(*engine.Session) engine.Cluster                                       = (*engine.Session).Cluster
	_ func(*engine.Session) time.Duration                                        = (*engine.Session).Elapsed
	_ func(*engine.Session, string, int, string) engine.Step                     = (*engine.Session).EndStep
	_ func(*engine.Session, *engine.Session)                                     = (*engine.Session).KeepContexts
	_ func(*engine.Session, context.Context, []string, engine.Host) (int, error) = (*engine.Session).Kubectl
	_ func(*engine.Session) string                                               = (*engine.Session).Namespace
	_ func(*engine.Session, context.Context) (*engine.Run, error)                = (*engine.Session).Play
	_ func(*engine.Session, context.Context, []engine.Write) error               = (*engine.Session).Replay
	_ func(*engine.Session) *engine.Run                                          = (*engine.Session).Run
	_ func(*engine.Session, context.Context, string) (engine.Step, error)        = (*engine.Session).Step
	_ func(*engine.Session) []engine.Write                                       = (*engine.Session).Writes

	_ = map[bool]engine.Behaviour{false: engine.SlowExit, engine.SlowExit == "slow-exit": engine.SlowExit}

	_ engine.State
	_ func(*engine.State, ...engine.Change) = (*engine.State).Apply

	_ engine.Step
	_ = func(x engine.Step) *string { return &x.Command }
	_ = func(x engine.Step) *int { return &x.ExitCode }
	_ = func(x engine.Step) *string { return &x.Output }
	_ = func(x engine.Step) *time.Duration { return &x.Start }
	_ = func(x engine.Step) *time.Duration { return &x.End }
	_ = func(x engine.Step) *[]engine.Change { return &x.Changes }
	_ = func(x engine.Step) *[]engine.Hold { return &x.Holds }

	_ map[engine.Timing]bool
	_ = func(x engine.Timing) *time.Duration { return &x.Start }
	_ = func(x engine.Timing) *time.Duration { return &x.Exit }
	_ = func(x engine.Timing) *time.Duration { return &x.Jitter }
	_ = func(x engine.Timing) *time.Duration { return &x.StatusLag }
	_ = func(x engine.Timing) *bool { return &x.Together }

	_ map[engine.Write]bool
	_ = func(x engine.Write) *int64 { return &x.AtMillis }
	_ = func(x engine.Write) *string { return &x.Method }
	_ = func(x engine.Write) *string { return &x.Path }
	_ = func(x engine.Write) *string { return &x.ContentType }
	_ = func(x engine.Write) *string { return &x.Body }
)
