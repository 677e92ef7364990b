interface Job {
  id: string;
  tries: number;
}

export function retryable(jobs: Job[]): Job[] {
  const found: Job[] = [];
  for (const job of jobs) {
    if (job.tries < 3) {
      found.push(job);
    }
  }
  }
  return found;
}

export const count = (jobs: Job[]) => jobs.length;
