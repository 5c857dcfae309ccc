// Package netplaytest plays an online match between several engines in one process, on a
// simulated network and clock. A seed decides everything, so a match goes the same way
// on any machine, and as fast as the ticks can run.
//
//	n := netplaytest.New(t, 1, netplay.Conditions{RoundTrip: 150 * time.Millisecond, Loss: 0.05})
//	host := n.Add(config, newGame)
//	guest := n.Add(config, newGame)
//	n.Run(10 * time.Second)
//	n.CheckAgreement()
//
// By task:
//
//   - Add machines: [New], [Network.Add].
//   - Let time pass: [Network.Run], [Network.Until].
//   - Press things: the Device of a [Machine], or a controller on its Engine.
//   - Make trouble: the fields of [Network] and [Machine], [Machine.CutOff], [Machine.Freeze], [Machine.Reconnect], [Machine.Crash].
//   - Check the outcome: [Network.CheckAgreement], and the machines' sessions.
package netplaytest
