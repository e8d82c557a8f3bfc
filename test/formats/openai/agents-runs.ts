import { Agent, OpenAIProvider, Runner, setTracingDisabled, tool } from '@openai/agents';
import OpenAI from 'openai';
import { z } from 'zod';
import { withModel } from '../../support/scripted-openai.js';

setTracingDisabled(true);

export const weather = (options = {}) =>
  tool({
    name: 'weather',
    description: 'The weather in a city.',
    parameters: z.object({ city: z.string() }),
    execute({ city }) {
      if (city === 'Atlantis') throw new Error('No such city');
      return `${city}: mild`;
    },
    ...options,
  });

export const agent = (name, options = {}) => new Agent({ name, model: 'scripted', ...options });

/** Gives `use` a real runner, whose model follows `steps` over one of the two APIs. */
export const withRunner = (steps, useResponses, use) =>
  withModel(steps, (options) => {
    const modelProvider = new OpenAIProvider({ openAIClient: new OpenAI(options), useResponses });
    return use(new Runner({ modelProvider, tracingDisabled: true }));
  });
