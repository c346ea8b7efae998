import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { browser } from '@/lib/checkout/browser';
import type { Environment } from '@/lib/checkout/environment';
import { isFinal } from '@/lib/domain/status';
import { useOwnClient } from '@/lib/ui/use-own-client';
import { type LabFault, PLANS } from './faults';
import type { Observation } from './observe';
import { Wire, type WireState } from './wire';

/** Webhooks and mail still reach the timeline after the outcome. */
const POLL_INTERVAL_MS = { before: 600, afterOutcome: 2_000 };
const REQUEST_TIMEOUT_MS = 15_000;

type Phase = 'set' | 'struck' | 'over';

export interface LiveRun {
  /** For the checkout: a browser's own, but for the wire. */
  environment: Environment;
  wire: WireState;
  observation: Observation;
  isStale: boolean;
  phase: Phase;
  endFault(): Promise<void>;
}

function phaseOf(fault: LabFault, { line }: WireState, { hits: [hits], status }: Observation): Phase {
  const atBrowser = PLANS[fault].hop === 'browser';
  if (atBrowser ? line === 'down' : hits) return 'struck';
  const isSet = atBrowser ? line === 'about to drop' : hits === 0;
  return isSet && !isFinal(status) ? 'set' : 'over';
}

export function useRun(token: string, fault: LabFault, first: Observation): LiveRun {
  const url = `/shop/lab/${token}`;
  const atBrowser = PLANS[fault].hop === 'browser';
  const [wire] = useState((): Wire => new Wire(`${url}/cut`, atBrowser, (state) => setWireState(state)));
  const [wireState, setWireState] = useState(wire.state);
  const [environment] = useState({ ...browser, fetch: wire.fetch });
  const client = useOwnClient();
  const { data, isError, refetch } = useQuery(
    {
      queryKey: [url],
      async queryFn(): Promise<Observation> {
        const response = await fetch(`${url}/observation`, { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
        if (!response.ok) throw new Error(`The observation was answered with ${response.status}`);
        return response.json();
      },
      initialData: first,
      refetchInterval: ({ state }) =>
        POLL_INTERVAL_MS[isFinal((state.data ?? first).status) ? 'afterOutcome' : 'before'],
      retry: false,
      networkMode: 'always',
    },
    client,
  );

  async function endFault(): Promise<void> {
    if (atBrowser) return wire.mend();
    // If this fails the fault is still there, and so is its button.
    await fetch(`${url}/fault`, { method: 'DELETE', signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }).catch(
      () => null,
    );
    await refetch();
  }

  const phase = phaseOf(fault, wireState, data);
  return { environment, wire: wireState, observation: data, isStale: isError, phase, endFault };
}
