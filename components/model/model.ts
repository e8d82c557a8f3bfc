import { CallLedger, type DeriveAction } from './call-ledger.js';
import { Nesting } from './nesting.js';
import { Store } from './store.js';

/** All the state of one transcript. The app's writer and the formats' writer share it. */
export class Model {
  readonly store = new Store();
  readonly nesting = new Nesting(this.store);
  readonly ledger: CallLedger;

  constructor(deriveAction: DeriveAction) {
    this.ledger = new CallLedger(this.store, this.nesting, deriveAction);
  }
}
