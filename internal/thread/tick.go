// Ticks: asking the running threads to look at their own stacks, without stopping the world.

package thread

// Tick makes each running thread call OnTick at its next poll. Any goroutine may call it.
func (g *Group) Tick() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, t := range g.threads {
		if t.state.Load() == running {
			t.ticks.Add(1)
			t.Limit.Store(0)
		}
	}
}

// AnswerTicks calls OnTick if a tick is waiting. Poll does so too, but by then the frames
// that took the time may be gone, or back in the interpreter. The stack must be whole.
func (t *Thread) AnswerTicks() {
	if t.ticks.Load() != 0 {
		t.answerTicks()
	}
}

func (t *Thread) answerTicks() { t.Group.OnTick(t, int(t.ticks.Swap(0))) }
