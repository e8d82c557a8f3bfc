import { createApp, createSSRApp } from 'vue';
import RunInspector from './RunInspector.vue';

const container = document.getElementById('app')!;
(container.firstElementChild ? createSSRApp : createApp)(RunInspector).mount(container);
