package browsertest

// InstallProblems returns the browser's reasons for not offering to install the page.
func (b *Browser) InstallProblems() (reasons []string) {
	b.t.Helper()
	answer := call[struct{ InstallabilityErrors []struct{ ErrorID string } }](b, "Page.getInstallabilityErrors", nil)
	for _, problem := range answer.InstallabilityErrors {
		reasons = append(reasons, problem.ErrorID)
	}
	return reasons
}
