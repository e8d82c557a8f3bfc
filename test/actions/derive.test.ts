import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { actionOf } from '../../components/actions/derive.js';
import { gistOfRefusal } from '../../components/actions/refusal.js';

const planOf = (name, input, content = '') => actionOf({ name, input, result: { content, error: false } });

describe('a to-do tool', () => {
  it('replaces the whole list', () => {
    assert.deepEqual(planOf('TodoWrite', { todos: [{ content: 'Test', status: 'in_progress' }] }), {
      kind: 'plan',
      steps: [{ text: 'Test', status: 'in_progress' }],
    });
    assert.deepEqual(planOf('TaskList', {}, 'No tasks found').steps, []);
  });

  it('adds a task under the id in its answer', () => {
    const { steps, merges } = planOf(
      'TaskCreate',
      { subject: 'Test', description: 'All' },
      'Task #2 created successfully: Test',
    );
    assert.deepEqual([steps, merges], [[{ text: 'Test', status: 'pending', id: '2' }], true]);
  });

  it('changes only what an update names', () => {
    assert.deepEqual(planOf('TaskUpdate', { taskId: '2', description: 'Longer' }).steps, [{ text: '', id: '2' }]);
    assert.deepEqual(planOf('TaskUpdate', { taskId: 2, status: 'deleted' }).steps, [
      { text: '', status: 'cancelled', id: '2' },
    ]);
  });
});

it('a stock interruption has no gist, as a notice tells of it', () => {
  assert.equal(gistOfRefusal('[Request interrupted by user for tool use]'), '');
});
