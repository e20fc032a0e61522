import type { Keywords } from './keywords'

export const AI_AGENTS: Keywords = {
  decisive: `
    llm gateway, llm inference, llm router, llm evaluation, llm observability, optimize llm,
    evaluate llm, chat completion, text completion, text generation, model inference, ai inference,
    inference api, hugging face, huggingface, openrouter, ollama, langchain, langgraph, langsmith,
    langfuse, llamaindex, crewai, autogen, mlflow, fine tuning, finetuning, model training,
    prompt engineering, prompt management, prompt library, prompt template, prompt optimization,
    share prompt, agent memory, memory agent, persistent memory, long term memory, memory layer,
    ai memory, shared memory, semantic memory, multi agent, multiagent, agent orchestration,
    agent registry, agent marketplace, agent directory, agent discovery, agent framework,
    testing ai agent, build ai agent, building ai agent, create agent, deploy agent, mcp registry,
    mcp gateway, mcp directory, mcp proxy, discover mcp, find mcp, discover server, tool discovery,
    search x402, x402 directory, list x402, sequential thinking, chain of thought, lateral thinking,
    structured reasoning, mental model, 大模型, mcp hub, mcp router, ai orchestration, agent swarm,
    sub agent, prompt refinement, prompt enhancement, improve prompt, model routing, ai model access,
    context storage, knowledge graph memory, store memory, search memory, text embedding, reranking,
    rag server, rag pipeline, agent platform, agent workflow, a2a agent, agent discussion, llm api,
    llm chat, llm provider, llm proxy, ask claude, ask gpt, ml inference, dify, agent identity,
    agent reputation, vector memory, conversation memory, prompt generator, generate prompt
  `,
  suggestive: `
    memory, inference, embedding, machine learning, eval, rag, retrieval augmented, multi model,
    gradio, ai chat, chatbot, context management, shared context, subagent, mistral, llama, deepseek,
    qwen, groq, service aggregator, agent skill, project context, neural network, reasoning,
    problem solving, ai gateway, system prompt
  `,
  faint: `
    llm, gpt, openai, anthropic, gemini, grok, prompt, thinking, registry, knowledge graph, completion,
    persona, language model, remember, recall, context
  `,
}
