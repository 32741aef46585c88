package engine_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/rolldrill/rolldrill/engine"
)

const deploymentWithFields = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1", %s}], %s}
`

func limitRange(item string) string {
	return "{apiVersion: v1, kind: LimitRange, metadata: {name: limits}, spec: {limits: [" + item + "]}}"
}

// outputsOf plays a scenario, and returns the output of each step.
func outputsOf(t *testing.T, files map[string]string, steps ...string) (outputs []string) {
	t.Helper()
	text, err := json.Marshal(struct {
		Files map[string]string `json:"files"`
		Steps []string          `json:"steps"`
	}{files, steps})
	if err != nil {
		t.Fatal(err)
	}
	scenario, err := engine.ParseScenario("s.yaml", text)
	if err != nil {
		t.Fatal(err)
	}
	run, err := engine.Play(t.Context(), scenario, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range run.Steps {
		outputs = append(outputs, step.Output)
	}
	return outputs
}

func TestRefusedPodsAreReportedAndRetried(t *testing.T) {
	const applyPolicy, deletePolicy = "kubectl apply -f policy.yaml", "kubectl delete -f policy.yaml"
	const label = "kubectl label namespace default pod-security.kubernetes.io/enforce"
	for name, c := range map[string]struct{ container, pod, policy, setUp, fix, want string }{
		"service account": {pod: "serviceAccountName: shop", fix: "kubectl create serviceaccount shop",
			want: `-" is forbidden: error looking up service account default/shop: serviceaccount "shop" not found`},
		"priority class": {pod: "priorityClassName: high", fix: "kubectl create priorityclass high --value=10", want: "no PriorityClass with name high was found"},
		"runtime class": {pod: "runtimeClassName: gvisor", policy: "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: gvisor}, handler: runsc}",
			fix: applyPolicy, want: `pod rejected: RuntimeClass "gvisor" not found`},
		"Pod Security": {pod: "hostPID: true", setUp: label + "=baseline", fix: label + "-", want: `violates PodSecurity "baseline:latest": host namespaces (hostPID=true)`},
		"minimum": {container: "resources: {requests: {cpu: 10m}}", policy: limitRange("{type: Container, min: {cpu: 50m}}"), setUp: applyPolicy, fix: deletePolicy,
			want: "minimum cpu usage per Container is 50m, but request is 10m"},
		"maximum of a pod": {policy: limitRange("{type: Pod, max: {cpu: 1}}"), setUp: applyPolicy, fix: deletePolicy,
			want: "maximum cpu usage per Pod is 1.  No limit is specified"},
		"ratio": {container: "resources: {requests: {cpu: 1}, limits: {cpu: 3}}", policy: limitRange("{type: Container, maxLimitRequestRatio: {cpu: 2}}"),
			setUp: applyPolicy, fix: deletePolicy, want: "cpu max limit to request ratio per Container is 2, but provided ratio is 3.000000"},
		"default below the request": {container: "resources: {requests: {cpu: 2}}", policy: limitRange("{type: Container, default: {cpu: 1}}"),
			setUp: applyPolicy, fix: deletePolicy, want: `Invalid value: "2": must be less than or equal to cpu limit of 1`},
		"quota with a scope": {setUp: "kubectl create quota q --hard=pods=0 --scopes=BestEffort", fix: "kubectl set resources deployment/web --requests=cpu=1",
			want: "exceeded quota: q, requested: pods=1, used: pods=0, limited: pods=0"},
	} {
		t.Run(name, func(t *testing.T) {
			out := outputsOf(t, map[string]string{"web.yaml": fmt.Sprintf(deploymentWithFields, c.container, c.pod), "policy.yaml": c.policy},
				cmp.Or(c.setUp, "true"), "kubectl apply -f web.yaml",
				`kubectl get deployment web -o jsonpath='{.status.conditions[?(@.type=="ReplicaFailure")].message}'`,
				"kubectl get events --field-selector reason=FailedCreate", c.fix, "kubectl rollout status deployment/web")
			if !strings.Contains(out[2], c.want) || !strings.Contains(out[3], c.want) {
				t.Errorf("want %q in the condition and the events, got\n%s", c.want, strings.Join(out, "\n"))
			}
			if !strings.Contains(out[5], "successfully rolled out") {
				t.Errorf("after the fix: %s", out[5])
			}
		})
	}
}

func TestAnswersToClients(t *testing.T) {
	const label = "kubectl label namespace default pod-security.kubernetes.io/"
	for _, c := range []struct{ steps, want string }{
		{"kubectl create deployment web --image=web:v1 --replicas=3; " + label + "enforce=restricted",
			" (and 2 other pods): allowPrivilegeEscalation != false, unrestricted capabilities, runAsNonRoot != true, seccompProfile\n"},
		{label + "warn=restricted; kubectl create job once --image=web:v1", `Warning: would violate PodSecurity "restricted:latest": allowPrivilegeEscalation`},
		{label + "enforce=restricted pod-security.kubernetes.io/enforce-version=v1.0; kubectl run web --image=web:v1", `violates PodSecurity "restricted:v1.0": runAsNonRoot`},
		{"kubectl create priorityclass a --value=7 --global-default; kubectl run web --image=web:v1; kubectl get pod web -o jsonpath='={.spec.priority}='", "=7="},
		{"kubectl create priorityclass a --value=1 --global-default; kubectl create priorityclass b --value=1 --global-default", "PriorityClass a is already marked as default"},
		{"kubectl create namespace shop; kubectl delete sa default -n shop; kubectl get sa -n shop -o name", "serviceaccount/default\n"},
		{"kubectl create service nodeport a --tcp=80 --node-port=30080; kubectl create service nodeport b --tcp=80 --node-port=30080", "provided port is already allocated"},
		{"kubectl create service nodeport a --tcp=80 --node-port=80", "The range of valid ports is 30000-32767"},
		{"kubectl create quota q --hard=count/jobs.batch=1; kubectl create job a --image=a; kubectl create job b --image=a", "used: count/jobs.batch=1"},
	} {
		if out := outputsOf(t, map[string]string{}, c.steps)[0]; !strings.Contains(out, c.want) {
			t.Errorf("%s\nprinted\n%s\nwant %q", c.steps, out, c.want)
		}
	}
}
