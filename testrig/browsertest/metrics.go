package browsertest

import "time"

// ProcessorTime returns the processor time that the page's thread has used.
func (b *Browser) ProcessorTime() time.Duration {
	b.t.Helper()
	b.do("Performance.enable", nil)
	type metric struct {
		Name  string
		Value float64
	}
	for _, m := range call[struct{ Metrics []metric }](b, "Performance.getMetrics", nil).Metrics {
		if m.Name == "ThreadTime" {
			return time.Duration(m.Value * float64(time.Second))
		}
	}
	b.t.Fatal("the browser does not report ThreadTime")
	return 0
}
