import { actionOf } from '../../actions/derive.js';
import { dataFrom } from '../../controllers/json-attribute.js';
import type { Action } from '../../model/action.js';
import type { Call } from '../../model/items.js';
import { toAction } from '../../model/to-action.js';
import { parseJson } from '../../text/narrow.js';

/** What a tag's properties mean. Each answer is kept until they change, so that what is drawn from it is too. */
export class CallMeaning {
  #input?: { readonly from: string; readonly value: unknown };
  #action?: { readonly from: readonly unknown[]; readonly value: Action };

  inputOf(given: unknown): unknown {
    if (typeof given !== 'string') return given;
    if (this.#input?.from !== given) this.#input = { from: given, value: parseJson(given) ?? (given || undefined) };
    return this.#input.value;
  }

  actionOf(given: unknown, call: Pick<Call, 'name' | 'input' | 'result'>): Action {
    const from = [given, call.name, call.input, call.result];
    if (!this.#action || from.some((value, index) => value !== this.#action?.from[index]))
      this.#action = { from, value: toAction(dataFrom(given)) ?? actionOf(call) };
    return this.#action.value;
  }
}
