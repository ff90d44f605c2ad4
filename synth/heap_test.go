package synth

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func gcPercent() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func TestTheCollectorGetsItsSettingBack(t *testing.T) {
	const delayed = 12345
	growUntilCollection(delayed)
	if got := gcPercent(); got != delayed {
		t.Fatalf("the percentage is %d, want %d", got, delayed)
	}
	for deadline := time.Now().Add(time.Minute); gcPercent() == delayed; runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatal("the percentage stays after a collection")
		}
	}
}
