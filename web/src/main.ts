import { mount } from 'svelte';
import App from './App.svelte';
import { loadModule } from './engine/module';
import './style.css';
import { reasonOf } from './words';

try {
  await loadModule();
  mount(App, { target: document.body });
} catch (error) {
  document.body.textContent = `This page needs a browser from 2024 or later, with WebAssembly: ${reasonOf(error)}.`;
}
