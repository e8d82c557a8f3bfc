import { customRef, toRaw, toValue, watchPostEffect, type MaybeRefOrGetter, type Ref } from 'vue';
import type { Transcript } from '../transcript/transcript.js';

/**
 * The transcript as a ref that triggers whenever it changes, for as long as the component or effect scope lives.
 * A feed needs no composable: it subscribes by itself.
 */
export function useTranscript(source: MaybeRefOrGetter<Transcript>): Readonly<Ref<Transcript>> {
  // A reactive proxy cannot reach the private fields of a Transcript.
  const current = (): Transcript => toRaw(toValue(source));
  return customRef((track, trigger) => {
    // A post effect does not run on a server, where nothing would end the subscription.
    watchPostEffect((onCleanup) => {
      onCleanup(current().subscribe(trigger));
      // Events may have arrived between the render and this effect.
      trigger();
    });
    return {
      get() {
        track();
        return current();
      },
      set() {},
    };
  });
}
