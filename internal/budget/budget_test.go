package budget_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/internal/budget"
)

var limits = budget.Limits{Bytes: 1000, Memory: 1000, Depth: 1}

func TestARecordAndTheRestEachHaveAFifth(t *testing.T) {
	b := budget.New(limits, nil)
	assert.True(t, b.Charge(100) && b.Charge(50))
	b.BeginRecord()
	assert.True(t, b.Charge(200))
	b.EndRecord(true)
	assert.True(t, b.Charge(50))
	assert.False(t, b.Charge(1))
	require.ErrorContains(t, b.Err(), "one item")
}

func TestOnlyKeptRecordsAddUp(t *testing.T) {
	for kept, want := range map[bool]int{true: 5, false: 20} {
		b, fit := budget.New(limits, nil), 0
		for range 20 {
			if b.BeginRecord(); b.Charge(150) && b.Charge(50) {
				fit++
			}
			b.EndRecord(kept)
		}
		assert.Equal(t, want, fit)
	}
}

func TestSharedTextIsNeverRefunded(t *testing.T) {
	b, fit := budget.New(limits, nil), 0
	for range 20 {
		if b.BeginRecord(); b.Share(100) {
			fit++
		}
		b.EndRecord(false)
	}
	assert.Equal(t, 10, fit)
}

func TestABufferCountsAtItsPeak(t *testing.T) {
	b, peak := budget.New(limits, nil), 0
	for range 100 {
		require.True(t, b.Reserve(&peak, 200) && b.Reserve(&peak, 10))
	}
	assert.False(t, b.Reserve(&peak, 201))
}

type meter func(int64) (int64, error)

func (m meter) Claim(n int64) (int64, error) { return m(n) }

func TestAMeterIsAskedWhenItsAllowanceIsUsed(t *testing.T) {
	var claims []int64
	stop := errors.New("stop")
	b := budget.New(limits, meter(func(n int64) (int64, error) {
		if claims = append(claims, n); n > 100 {
			return 0, stop
		}
		return n + 50, nil
	}))
	granted := 0
	for b.Charge(20) {
		granted++
	}
	assert.Equal(t, 6, granted)
	assert.Equal(t, []int64{20, 80, 140}, claims)
	assert.Equal(t, stop, b.Err())
}
