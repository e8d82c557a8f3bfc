import { mount } from 'svelte';
import RunPlayer from './RunPlayer.svelte';

mount(RunPlayer, { target: document.getElementById('app')! });
